name = Război în 8
about = Mută pe diagonală și încercuiește-ți adversarul: o piesă fără nicio mutare este capturată automat. Câștigă cine are mai multe piese la sfârșit.
credit = „Război în 8”, din Olimpiada Jocurilor Raționale de Nicolae Oprișiu.
capture = captură

white = Alb
black = Negru
man = piesă
classic = clasic
pieces = Piese
captures = Capturi

capture-after-ply = începutul capturilor
capture-after-ply-help = Prima mutare care poate captura, numărând mutările ambilor jucători.
max-plies = limită de mutări
max-plies-help = Partida se încheie după atâtea mutări.

move-n-of-n = Mutarea { $n1 } din { $n2 }.
captures-begin-with-move-n = Capturile încep de la mutarea { $n1 }.

all-pieces-captured = toate piesele au fost capturate
move-limit = limita de mutări
no-move-left = nicio mutare rămasă

seat-lost-the-man-on-cell-which-was-hemmed-in = { $seat1 } a pierdut piesa încercuită de la { $cell1 }.
this-man-can-be-hemmed-in-and-captured = Această piesă poate fi încercuită și capturată.
a-man-moves-one-step-diagonally-to-an-empty-cell = O piesă face un pas pe diagonală, pe o căsuță liberă.
classic-help = Adversarul greu din programul original.
