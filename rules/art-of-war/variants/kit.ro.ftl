name = Arta războiului: trusa
about = Duelul cu reguli pe care le activezi și le combini cum vrei: până la opt armate, artilerie, dezertare, veterani, ceață și formații.

green = Verde
gold = Auriu
violet = Violet
teal = Turcoaz
orange = Portocaliu
black = Negru
gun = tun
mountain = munte
ground = teren
service = vechime

armies = armate
armies-help = Câte armate joacă.
artillery = artilerie
artillery-help = Dacă fiecare pluton are un tun, care trage în linie dreaptă.
gun-range = bătaia tunului
gun-range-help = Cât de departe trage un tun.
desertion = dezertare
desertion-help = Procentul de soldați care fug în fiecare generație.
veterans = veterani
veterans-help = Dacă soldații care rezistă devin veterani și țin piept unui inamic în plus.
veteran-at = vechimea unui veteran
veteran-at-help = După câte generații devine un soldat veteran.
fog = ceață
fog-help = Dacă o armată vede doar ce se află aproape de ea.
sight-range = raza vederii
sight-range-help = Cât de departe vede o armată prin ceață.
stamps = formații
stamps-help = Dacă în locul unui pluton se poate trimite o formație.

stamp = trimite o formație
wedge = vârf de lance
ring = inel
wall = zid
seat-stamped-a-pattern-on-cell = { $seat1 } a trimis o formație la { $cell1 }.
