name = Table
about = Du-ți cele cincisprezece puluri în jurul tablei, după zaruri, și scoate-le. Un pul rămas singur poate fi lovit și trimis înapoi.
credit = Joc tradițional. Aici se joacă fără cub de dublare.
race = cursă

white = Alb
black = Negru
checker = pul
pips-to-go = Pași rămași

all-borne-off = toate pulurile au fost scoase
a-gammon = marț
a-backgammon = marț tehnic

seat-played-n-n = { $seat1 } a jucat { $n1 }/{ $n2 }.
seat-played-bar-n = { $seat1 } a jucat bară/{ $n1 }.
seat-bore-off-a-checker-with-a-n = { $seat1 } a scos un pul cu un { $n1 }.
seat-could-not-play-the-n = { $seat1 } nu a putut juca zarul de { $n1 }.

a-checker-on-the-bar-must-enter-first = Mai întâi trebuie să intri cu pulul de pe bară.
that-point-is-held-by-two-checkers-or-more = Acolo este o poartă: două sau mai multe puluri adverse.
the-dice-do-not-lead-there = Nu poți ajunge acolo cu aceste zaruri.
you-can-bear-off-only-when-all-your-checkers-are-home = Poți scoate puluri doar când le ai pe toate în casă.
you-must-play-both-dice-if-you-can-and-otherwise-the-higher = Trebuie să joci ambele zaruri dacă poți, iar dacă nu, pe cel mai mare.
