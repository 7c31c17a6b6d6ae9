// Users' text must not steer a terminal, reorder what is shown, or give a command to a CI runner.
const STEERING = /(?!\t)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]|#(?=#\w*\[)|(?<=^\s*):(?=:)/gu;

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** One line, with whatever could steer written as a JSON escape. */
export const printable = (text: string) => text.replace(STEERING, escaped);
