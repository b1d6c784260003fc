name = Șah
about = Dă mat regelui advers. Cu rocadă, en passant și promovare; remizele obișnuite se declară automat.
credit = Joc tradițional.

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
