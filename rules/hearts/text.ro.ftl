name = Cupe
about = Răspunde la culoare și ferește-te de cupe și de dama de pică. Câștigă cine are cele mai puține puncte.
credit = Joc tradițional.
cards = cărți

south = Sud
west = Vest
north = Nord
east = Est
points = Puncte

stock = pachet
hand = mână
passed = cărți date
trick = levată
gathered = cărți strânse

pass = schimbul de cărți
pass-help = Cine primește cele trei cărți pe care le dai.
left = la stânga
across = în față
right = la dreapta
none = fără schimb

give = dă
play = joacă

shot-the-moon = marea lovitură
the-fewest-points = cele mai puține puncte

choose-three-cards-to-pass-to-seat = Alege trei cărți pentru { $seat1 }.
lead-a-card = Deschide levata cu o carte.
play-a-card-to-the-trick = Pune o carte în levată.

seat-chose-to-pass-card = { $seat1 } a ales să dea { $card1 }.
seat-passed-card-card-and-card = { $seat1 } a dat { $card1 }, { $card2 } și { $card3 }.
seat-played-card = { $seat1 } a jucat { $card1 }.
seat-took-the-trick = { $seat1 } a luat levata.
seat-took-the-trick-worth-n = { $seat1 } a luat levata și { $n1 ->
    [one] un punct
   *[other] { $n1 } puncte
}.

that-card-is-being-passed-already = Ai ales deja să dai această carte.
the-two-of-clubs-is-led-first = Prima levată se deschide cu doiul de treflă.
a-heart-cannot-be-led-until-a-heart-or-the-queen-of-spades-has-been-played = Nu poți deschide cu o cupă până nu s-a jucat o cupă sau dama de pică.
you-must-follow-suit = Trebuie să răspunzi la culoare.
no-points-may-be-played-to-the-first-trick = La prima levată nu se joacă nici cupe, nici dama de pică.
