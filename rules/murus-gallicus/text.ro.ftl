name = Murus Gallicus
about = Întinde-ți turnurile în ziduri și pune primul o piatră pe rândul de bază al adversarului sau lasă-l fără nicio mutare.
credit = Un joc de Phil Leduc.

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
