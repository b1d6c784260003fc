name = Arta războiului: sanitari
about = Fiecare pluton are un sanitar în mijloc. Soldații de lângă un sanitar propriu nu mor de singurătate, așa că plutonul rezistă până ajunge inamicul la el.

medic = sanitar
medic-falls = căderea sanitarului
medic-falls-help = Un sanitar cade dacă are cel puțin atâția inamici alături.
