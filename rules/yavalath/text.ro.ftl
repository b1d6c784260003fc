name = Yavalath
about = Cu patru în linie câștigi, dar cu trei în linie pierzi.
credit = De Cameron Browne și programul său, Ludi.
alignment = aliniere

white = Alb
black = Negru
stone = piatră
place = pune

four-in-a-line = patru în linie
three-in-a-line = trei în linie
the-board-is-full = tabla este plină

a-stone-here-would-make-three-in-a-line = O piatră pusă aici ar face o linie de trei.
