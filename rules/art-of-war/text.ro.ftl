name = Arta războiului
about = Soldații a două armate trăiesc și mor în funcție de vecini, ca în Jocul vieții. Trimite plutoane și doboară bazele inamicului înainte să cadă ale tale.
credit = După Art of War, de Advait-M.
war = război

blue = Albastru
red = Roșu
soldier = soldat
base = bază
idle = pasiv
idle-help = Doar așteaptă și nu trimite niciun pluton.
generation = generație
soldiers = Soldați
bases = Baze

columns = coloane
columns-help = Lățimea câmpului de luptă.
rows = rânduri
rows-help = Înălțimea câmpului de luptă.
wrap = margini unite
wrap-help = Dacă marginile opuse se unesc.
lonely = singurătate
lonely-help = Un soldat moare dacă are cel mult atâția camarazi alături.
crowded = înghesuială
crowded-help = Un soldat moare dacă are cel puțin atâția camarazi alături.
overwhelmed = copleșire
overwhelmed-help = Un soldat moare dacă are cel puțin atâția inamici alături.
base-falls = căderea bazei
base-falls-help = O bază cade dacă are cel puțin atâția inamici alături.
recruits = recrutare
recruits-help = O armată ocupă o căsuță liberă vecină cu exact atâția soldați de-ai ei.
ties = căsuțe disputate
ties-help = Cine primește o căsuță la care au dreptul ambele armate.
nobody = Nimeni
max-generations = limită de generații
max-generations-help = După atâtea generații, bătălia se încheie remiză.
base-distance = distanța taberelor
base-distance-help = Distanța minimă dintre tabăra roșie și cea albastră, dacă încape pe câmp.
block = pluton
block-help = Latura unui pluton de soldați; un număr impar.
keep-out = zonă interzisă
keep-out-help = Centrul unui pluton trebuie să fie mai departe de atât de orice bază.
cooldown = așteptare
cooldown-help = Câte generații trebuie așteptate între două plutoane.

choose-where-your-bases-stand = Alege locul bazelor tale.
choose-a-cell-away-from-the-bases-to-drop-a-block-of-soldiers-on = Alege o căsuță, departe de baze, în care să trimiți un pluton de soldați.
the-next-block-is-ready-in-n = Următorul pluton este gata peste { $n1 ->
        [one] o generație
        [few] { $n1 } generații
       *[other] { $n1 } de generații
    }.
the-battle-has-settled-into-a-cycle = Bătălia a început să se repete.
drop-a-block-to-stir-it-up = Trimite un pluton ca s-o urnești.

all-the-bases-have-fallen = au căzut toate bazele
the-last-base-has-fallen = a căzut ultima bază
generation-limit = limita de generații
wait = așteaptă

seat-made-camp-on-cell = { $seat1 } și-a așezat tabăra la { $cell1 }.
seat-dropped-a-block-on-cell = { $seat1 } a trimis un pluton la { $cell1 }.
seat-lost-the-base-on-cell = { $seat1 } a pierdut baza de la { $cell1 }.
this-base-falls-when-n-enemy-soldiers-stand-beside-it = Această bază cade când numărul inamicilor de lângă ea ajunge la { $n1 }.
a-camp-needs-room-all-round-it = O tabără are nevoie de loc de jur împrejur.
the-next-block-is-not-ready-yet = Următorul pluton nu este încă gata.
that-is-too-close-to-a-base = Este prea aproape de o bază.
