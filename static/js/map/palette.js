import { token } from "../dom.js";

const NAMES = ["space", "text", "text-muted", "accent", "bad", "credits", "ships", "attacker", "defender", "chicken", "neutral"];

/** The design tokens that the canvas uses. */
export const palette = Object.fromEntries(NAMES.map((name) => [name, token(`--${name}`)]));
export const fonts = { body: token("--font-body"), display: token("--font-display") };

/** A six-digit hex colour with an opacity. */
export const faded = (colour, opacity) => colour + Math.round(opacity * 255).toString(16).padStart(2, "0");
