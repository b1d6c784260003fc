name = Șah
about = Dă mat regelui advers. Cu rocadă, en passant și promovare; remizele obișnuite se declară automat.
credit = Joc tradițional.
capture = captură

white = Alb
black = Negru
pawn = pion
knight = cal
bishop = nebun
rook = turn
queen = damă
king = rege

check = Șah!

checkmate = șah mat
stalemate = pat
insufficient-material = material insuficient
the-fifty-move-rule = regula celor 50 de mutări
threefold-repetition = repetarea poziției de trei ori

seat-castled = { $seat1 } a făcut rocada.
your-king-would-be-in-check = Regele tău ar fi în șah.
you-cannot-castle-once-the-king-or-that-rook-has-moved = Nu mai poți face rocada după ce ai mutat regele sau acel turn.
to-castle-the-way-must-be-clear-and-the-king-must-not-be-in-check-or-pass-through-it =
    Pentru rocadă, drumul trebuie să fie liber, iar regele să nu fie în șah și să nu treacă prin șah.
