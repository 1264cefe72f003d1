"""Explains an error. `explanation` puts the reason together, from three kinds of evidence:

- how the two moves differ (`contrasts`, with `answers` for what can beat a play);
- a proof that the better move goes out first (`sure_way`);
- the two moves played on in the search's deals (`continuations`).

The first two are certain, since they use only what the player could see (`knowledge`).
"""
