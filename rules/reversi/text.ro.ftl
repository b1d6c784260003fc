name = Reversi
about = Pune un disc astfel încât să prinzi un șir de discuri adverse, apoi întoarce-le. Câștigă cine are mai multe discuri la sfârșit.
credit = Joc tradițional, din Anglia anilor 1880.
territory = teritoriu

black = Negru
white = Alb
disc = disc
discs = Discuri
pass = pas

neither-side-can-place = nimeni nu mai poate pune un disc

a-disc-there-would-turn-none-over = Un disc pus acolo nu ar întoarce niciun altul.
