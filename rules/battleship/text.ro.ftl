name = Bătălia navală
about = Ascunde-ți flota, apoi trageți pe rând câte un foc. Scufundă toate navele inamice ca să câștigi.
credit = Joc tradițional; adversarii urmează versiunea lui Peter Mitchell.
war = război

south = Sud
north = Nord
ship = navă
wreck = epavă
miss = ratare
hit = lovitură
ships-afloat = Nave rămase
opponent-s-sea = Marea: { $opponent }
me-s-sea = Marea: { $me }
enemy-waters = Apele inamicului
your-fleet = Flota ta
left-to-place = De așezat
across = orizontal
upright = vertical
easy-help = Trage la întâmplare.
medium-help = Trage în jurul fiecărei lovituri până scufundă nava.
hard-help = Urmează un șir de lovituri până la capăt.
expert-help = Trage acolo unde navele rămase au cele mai mari șanse să fie.
the-option-fleet-does-not-fit-in-a-sea-of-these-columns-and-rows = Flota nu încape într-o mare cu atâtea coloane și rânduri.
place-the-rest-at-random = Așază restul la întâmplare

columns = coloane
columns-help = Lățimea fiecărei mări.
rows = rânduri
rows-help = Înălțimea fiecărei mări.
fleet = flotă
fleet-help = Lungimile navelor, în ordinea în care se așază.
touching = nave lipite
touching-help = Dacă navele se pot atinge. Dacă nu, nu se pot atinge nici la colțuri.

place-a-ship-of-length-n = Așază o navă de { $n1 ->
        [one] o căsuță
        [few] { $n1 } căsuțe
       *[other] { $n1 } de căsuțe
    }.
fire-at-the-enemys-sea = Trage în marea inamicului.

the-fleet-is-sunk = flota a fost scufundată

seat-placed-a-ship-of-length-n-at-cell = { $seat1 } a așezat la { $cell1 } o navă de lungime { $n1 }.
seat-fired-at-cell-and-missed = { $seat1 } a tras la { $cell1 } și a ratat.
seat-fired-at-cell-and-hit-a-ship = { $seat1 } a tras la { $cell1 } și a lovit o navă.
a-ship-of-length-n-was-sunk = O navă de lungime { $n1 } a fost scufundată!
you-have-already-fired-there = Ai tras deja acolo.
a-ship-must-lie-within-the-sea-and-not-on-another = O navă trebuie să încapă în mare și să nu stea peste alta.
a-ship-must-lie-within-the-sea-and-not-touch-another = O navă trebuie să încapă în mare și să nu atingă alta.
the-rest-of-your-fleet-would-have-no-room = Restul flotei tale nu ar mai avea loc.
