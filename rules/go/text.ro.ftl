name = Go
about = Înconjoară o parte mai mare din tablă decât adversarul. Pietrele fără nicio intersecție liberă alături sunt capturate.
credit = Joc tradițional din China.
territory = teritoriu

black = Negru
white = Alb
stone = piatră
area = Suprafață
pass = pas

size = mărime
size-help = Numărul de linii pe fiecare direcție.
komi = komi
komi-help = Punctele pe care le primește Albul fiindcă joacă al doilea.

more-area = suprafață mai mare
equal-area = suprafețe egale

seat-passed = { $seat1 } a spus pas.
another-pass-ends-the-game-and-every-stone-on-the-board-counts = Încă un pas încheie partida și se numără toate pietrele de pe tablă.
that-stone-would-have-no-liberty = Piatra nu ar avea nicio libertate.
that-would-repeat-an-earlier-position-the-ko-rule = S-ar repeta o poziție de mai devreme: regula ko.
