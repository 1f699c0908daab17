// The few things that make a sound.
import { playNotes } from "../lib/audio.js";

const [C, E, G, HIGH_C] = [523, 659, 784, 1047];

export const chime = () => playNotes([G, HIGH_C], 0.12);

/** @type {(event: GameEvent, seats: Record<string, string>) => void} For the seats at this screen. */
export function soundFor({ type, payer = "", payee = "", winners = [] }, seats) {
  if (type === "rolled") playNotes([220, 290, 180, 260], 0.05);
  else if (type === "card_drawn") playNotes([E, C, G], 0.07);
  else if (type === "paid" && seats[payee]) playNotes([2 * E, 2 * G], 0.08);
  else if (type === "paid" && seats[payer]) playNotes([E / 2, C / 2], 0.12);
  else if (type === "game_finished") {
    playNotes(winners.some((id) => seats[id]) ? [C, E, G, HIGH_C, G, HIGH_C] : [G, E, C], 0.18);
  }
}
