name = Străpungerea
about = Înaintează drept sau pe diagonală și capturează doar pe diagonală. Câștigă primul care ajunge pe ultimul rând.
credit = Un joc de Dan Troyka.
race = cursă

white = Alb
black = Negru
pawn = pion

columns = coloane
columns-help = Lățimea tablei.
rows = rânduri
rows-help = Înălțimea tablei.

reached-the-far-rank = un pion a ajuns pe ultimul rând
all-pieces-captured = toate piesele au fost capturate
no-move-left = nicio mutare rămasă
