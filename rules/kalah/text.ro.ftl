name = Kalah
about = Seamănă în jurul tablei semințele dintr-o gropiță de-a ta. Dacă termini în hambar, muți din nou; dacă termini într-o gropiță goală, capturezi.
credit = Jocul de mancala al lui William Julius Champion, din 1940.
sowing = semănat

south = Sud
north = Nord
seed = sămânță
store = Hambar

seeds = semințe
seeds-help = Câte semințe sunt la început în fiecare gropiță.

more-seeds = mai multe semințe
equal-stores = hambare egale

seat-sowed-n-from-cell = { $seat1 } a semănat { $n1 } din { $cell1 }.
seat-captured-n-from-cell = { $seat1 } a capturat { $n1 } din { $cell1 }.
seat-ended-in-the-store-and-goes-again = { $seat1 } a terminat în hambar și mută din nou.
that-pit-is-empty = Gropița este goală.
choose-one-of-the-six-pits-on-your-side = Alege una dintre cele șase gropițe de pe partea ta.
