// The page's elements, typed.

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @param {string} id
 * @param {() => void} act
 */
export const onClick = (id, act) => part(id).addEventListener("click", act);
