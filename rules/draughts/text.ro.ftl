name = Dame
about = Mută pe diagonală și sari ca să capturezi. Piesa care ajunge pe ultimul rând devine damă. Lasă-ți adversarul fără mutări.
credit = Joc tradițional: dame englezești, numite și checkers.
capture = captură

red = Roșu
white = Alb
man = piesă
king = damă

quiet-limit = limită fără progres
quiet-limit-help = Partida este remiză după atâtea mutări de damă la rând fără nicio captură.

all-pieces-captured = toate piesele au fost capturate
no-move-left = nicio mutare rămasă
no-progress = niciun progres

you-must-jump = Trebuie să sari.
the-same-piece-must-jump-again = Aceeași piesă trebuie să sară din nou.
a-jump-must-be-made-when-there-is-one = Când poți sări, săritura este obligatorie.
a-piece-steps-diagonally-to-an-empty-square-and-a-man-only-forwards = Se mută un pas pe diagonală, pe o căsuță liberă, iar piesa simplă merge doar înainte.
