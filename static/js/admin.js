// The admin shows times in the browser's zone from the next page on, and its copy buttons work.
const A_YEAR = 365 * 24 * 3600;
document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=${A_YEAR}; samesite=lax`;

// Browsers offer no clipboard over plain HTTP. A click on the text selects it anyway.
for (const button of navigator.clipboard ? document.querySelectorAll("[data-copied]") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = button.dataset.copied;
  });
}
