name = Murus Gallicus
about = Întinde-ți turnurile în ziduri și pune primul o piatră pe rândul de bază al adversarului sau lasă-l fără nicio mutare.
credit = Un joc de Phil Leduc.
race = cursă

romans = Romani
gauls = Gali
wall = zid
tower = turn

columns = coloane
columns-help = Lățimea tablei.
rows = rânduri
rows-help = Numărul de rânduri, cu tot cu cele două rânduri de bază.

breakthrough = străpungere
stalemate = nicio mutare rămasă

seat-spread-the-tower-on-cell-over-cell-and-cell = { $seat1 }: turnul de la { $cell1 } s-a întins peste { $cell2 } și { $cell3 }.
seat-gave-up-a-stone-on-cell-to-pull-down-the-wall-on-cell =
    { $seat1 }: o piatră de la { $cell1 } a fost sacrificată pentru a dărâma zidul de la { $cell2 }.
a-wall-is-one-stone = Un zid are o piatră.
it-blocks-the-enemy-and-cannot-act = Îl oprește pe adversar, dar nu poate acționa.
a-tower-is-two-stones = Un turn are două pietre.
it-can-spread-or-pull-down-a-wall = Se poate întinde sau poate dărâma un zid.
a-wall-cannot-act = Un zid nu poate acționa.
add-a-stone-to-make-it-a-tower = Adaugă-i o piatră ca să devină turn.
the-way-is-blocked = Drumul este blocat.
a-tower-spreads-two-cells-in-a-line-or-pulls-down-an-enemy-wall-beside-it =
    Un turn se întinde pe două căsuțe în linie sau dărâmă un zid advers vecin.
