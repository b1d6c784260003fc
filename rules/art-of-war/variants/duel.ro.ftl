name = Arta războiului: duel
about = Doi jucători își fac tabăra, apoi trimit pe rând câte un pluton. După fiecare trec câteva generații.

interval = interval
interval-help = Câte generații trec după fiecare mutare.
hold-fire = stai pe loc
