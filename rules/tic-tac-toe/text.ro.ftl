name = X și 0
about = Marcați pe rând câte o căsuță. Câștigi cu trei semne în linie.
credit = Joc tradițional.
alignment = aliniere

crosses = X
noughts = 0
mark = semn

columns = coloane
columns-help = Lățimea tablei.
rows = rânduri
rows-help = Înălțimea tablei.
line = linie
line-help = Câte semne în linie aduc victoria. Câștigă și o linie mai lungă.

a-full-line = linie completă
the-board-is-full = tabla este plină
