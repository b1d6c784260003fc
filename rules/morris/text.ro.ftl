name = Țintar
about = Așază și mută piesele ca să ai trei în linie. Cu fiecare moară iei o piesă adversă, iar cine rămâne cu două pierde.
credit = Joc tradițional, numit și moară.
alignment = aliniere

white = Alb
black = Negru
man = piesă
hand = mână

men = piese
men-help = Câte piese are fiecare jucător.
flying = sărituri
flying-help = Cine are trei piese poate sări pe orice punct liber.
quiet-limit = limită fără progres
quiet-limit-help = Partida este remiză după atâtea mutări la rând fără nicio moară.

only-two-men-left = au rămas doar două piese
no-move-left = nicio mutare rămasă
no-progress = niciun progres

a-mill = Moară!
take-an-enemy-man = Ia o piesă adversă.
seat-made-a-mill-and-took-the-man-on-cell = { $seat1 } a închis o moară și a luat piesa de la { $cell1 }.
take-an-enemy-man-first = Ia mai întâi o piesă adversă.
a-man-in-a-mill-is-safe-while-another-is-not = O piesă dintr-o moară nu poate fi luată cât timp alta este în afara morilor.
place-your-men-on-empty-points-first = Așază-ți mai întâi piesele pe puncte libere.
a-man-slides-along-a-line-to-the-next-point = O piesă se mută de-a lungul unei linii, pe punctul vecin.
