// Pulls only while its team isn't ahead.
export const takeTurn = ({ strength, lead }) => (lead > 0 ? 0 : Math.min(strength, 10));
