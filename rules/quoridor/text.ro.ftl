name = Quoridor
about = Ajungi primul cu pionul în partea opusă. În loc să faci un pas, poți ridica un zid, dar niciodată unul care închide un pion.
credit = De Mirko Marchesi.
race = cursă

white = Alb
black = Negru
pawn = pion
wall = zid
supply = rezervă
walk = mută
build = ridică un zid
steps-to-go = Pași rămași

walls = ziduri
walls-help = Câte ziduri are fiecare jucător.
move-limit = limita de mutări
move-limit-help = După atâtea mutări, partida se încheie remiză.

reached-the-far-side = a ajuns în partea opusă

seat-built-a-wall-at-cell = { $seat1 } a ridicat un zid la { $cell1 }.
a-wall-must-leave-each-pawn-a-way-to-its-goal = Un zid trebuie să-i lase fiecărui pion o cale spre țintă.
a-pawn-steps-to-the-next-square-or-jumps-the-other-pawn = Pionul pășește pe o căsuță vecină sau sare peste celălalt pion.
it-cannot-cross-a-wall = Nu poate trece prin zid.
you-have-no-walls-left = Nu mai ai ziduri.
a-wall-is-two-squares-long-and-cannot-cross-or-overlap-another = Un zid este lung de două căsuțe și nu se poate încrucișa sau suprapune cu altul.
