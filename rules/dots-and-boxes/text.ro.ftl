name = Puncte și pătrate
about = Unește două puncte cu o linie. Cine trage a patra latură a unui pătrat îl câștigă și trebuie să mai tragă o linie.
credit = Descris de Édouard Lucas în 1889.
territory = teritoriu

blue = Albastru
red = Roșu
line = linie
box = pătrat
join = unește
boxes = Pătrate

columns = coloane
columns-help = Numărul de pătrate pe lățime.
rows = rânduri
rows-help = Numărul de pătrate pe înălțime.

more-boxes = mai multe pătrate
equal-boxes = număr egal de pătrate

seat-drew-the-line-cell = { $seat1 } a tras linia { $cell1 }.
seat-closed-the-box-cell = { $seat1 } a închis pătratul { $cell1 }.
that-line-is-already-drawn = Linia aceea este deja trasă.
