name = Încăierare
about = Cete mici se luptă pentru un altar, cu puncte de acțiune, zaruri și cărți de eveniment. Punctezi ținând altarul și doborând inamici.
war = război

blue = Albastru
red = Roșu
green = Verde
gold = Auriu

spearman = lăncier
archer = arcaș
knight = cavaler
forest = pădure
hill = deal
lake = lac
shrine = altar

health = viață maximă
dice = zaruri
armour = armură
range = rază de atac
speed = viteză
sight = rază de vedere
worth = valoare
slows = încetinire
cover = adăpost
blocks = oprește săgețile
hp = viață
marched = a mărșăluit
struck = a atacat

charge = Șarjă
charge-text = Primești un punct de acțiune.
ambush = Ambuscadă
ambush-text = Următorul tău atac din această tură are două zaruri în plus.
heal = Vindecare
heal-text = Un luptător de-al tău recapătă două puncte de viață.
volley = Salvă
volley-text = Un inamic aflat la cel mult două căsuțe de luptătorii tăi pierde un punct de viață.

events = evenimente
discards = cărți jucate
hand = mână

warbands = cete
warbands-help = Câți jucători sunt.
rounds = runde
rounds-help = Partida se încheie după atâtea runde.
action-points = Puncte de acțiune
action-points-help = Un marș sau un atac costă un astfel de punct.
opening-points = puncte de acțiune la început
opening-points-help = Punctele de acțiune din prima tură a partidei.
shrine-points = puncte pentru altar
shrine-points-help = Le primești când îți începi tura cu un luptător pe altar.
hand-size = cărți în mână
hand-size-help = Cine are mai puține cărți trage una la sfârșitul turei.
fog = ceață
fog-help = Fiecare tabără vede doar ce se află în preajma luptătorilor săi.

round = Runda
points = Puncte
play = joacă
end-turn = încheie tura

the-most-points = cele mai multe puncte
equal-points = egalitate de puncte

march-or-strike-with-a-unit-or-play-a-card = Mută un luptător, atacă sau joacă o carte.
play-a-card-or-end-your-turn = Joacă o carte sau încheie tura.

seat-marched-the-piece-from-cell-to-cell = { $seat1 } a mutat un { $piece1 } de la { $cell1 } la { $cell2 }.
seat-struck-at-the-piece-on-cell-and-hit-with-n-of-n-dice = { $seat1 } a atacat un { $piece1 } la { $cell1 } și a nimerit cu { $n1 } din { $n2 ->
    [one] { $n2 } zar
   *[other] { $n2 } zaruri
}.
seat-lost-the-piece-on-cell = { $seat1 } a pierdut un { $piece1 } la { $cell1 }.
seat-has-no-unit-left = { $seat1 } nu mai are niciun luptător.
seat-played-card = { $seat1 } a jucat cartea { $card1 }.
seat-ended-the-turn = { $seat1 } a încheiat tura.
seat-held-the-shrine = { $seat1 } a ținut altarul.

you-have-no-action-point-left = Nu mai ai niciun punct de acțiune.
this-unit-has-marched-already = Acest luptător a mărșăluit deja.
this-unit-has-struck-already = Acest luptător a atacat deja.
that-is-out-of-range = Ținta este prea departe.
something-blocks-the-shot = Ceva stă în calea săgeții.
none-of-your-units-is-wounded = Niciun luptător de-al tău nu este rănit.
no-enemy-is-near-enough = Niciun inamic nu este destul de aproape.
