name = Hex
about = Puneți pe rând câte o piatră. Roșul leagă primul rând de ultimul, iar Albastrul prima coloană de ultima.
credit = Un joc de Piet Hein, redescoperit de John Nash.
connection = legătură

red = Roșu
blue = Albastru
stone = piatră
swap = schimb

columns = coloane
columns-help = Lățimea tablei.
rows = rânduri
rows-help = Înălțimea tablei.
swap-rule = regula schimbului
swap-rule-help = Dacă Albastrul poate răspunde la prima piatră preluând-o, în oglindă.

the-sides-are-joined = laturile sunt legate
