name = Patru în linie
about = Lasă un disc într-o coloană, iar el cade pe cea mai de jos căsuță liberă. Câștigi cu patru discuri în linie.
credit = Joc tradițional; vândut sub numele Connect Four din 1974.
alignment = aliniere

red = Roșu
yellow = Galben
disc = disc

columns = coloane
columns-help = Lățimea tablei.
rows = rânduri
rows-help = Înălțimea tablei.
line = linie
line-help = Câte discuri în linie aduc victoria. Câștigă și o linie mai lungă.

a-full-line = linie completă
the-board-is-full = tabla este plină

that-column-is-full = Coloana este plină.
