name = Bătălia navală
about = Ascunde-ți flota, apoi trageți pe rând câte un foc. Scufundă toate navele inamice ca să câștigi.
credit = Joc tradițional; adversarii urmează versiunea lui Peter Mitchell.

south = Sud
north = Nord
ship = navă
wreck = epavă
miss = ratare
hit = lovitură
ships-afloat = Nave rămase
opponent-s-sea = Marea: { $opponent }
me-s-sea = Marea: { $me }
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
