name = Jocul regal din Ur
about = Du șapte piese până la capătul traseului și scoate-le de pe tablă, trimițându-le pe cele adverse înapoi la start.
credit = Joc tradițional, cu regulile lui Irving Finkel.
race = cursă

white = Alb
black = Negru
runner = piesă
waiting = așteptare
dice = zaruri
home = Acasă
enter = intră
advance = înaintează
bear-off = scoate

all-seven-pieces-are-home = toate cele șapte piese sunt acasă

seat-threw-n = { $seat1 } a dat { $n1 }.
seat-threw-n-and-could-not-move = { $seat1 } a dat { $n1 } și nu a putut muta.
seat-threw-n-and-went-to-cell = { $seat1 } a dat { $n1 } și a mutat la { $cell1 }.
seat-threw-n-and-brought-a-piece-home = { $seat1 } a dat { $n1 } și a dus o piesă acasă.
seat-must-start-a-piece-again = { $seat1 } trebuie să o ia de la capăt cu o piesă.
the-rosette-gives-another-throw = Rozeta aduce încă o aruncare.
a-piece-on-the-middle-rosette-is-safe = Piesa de pe rozeta din mijloc este la adăpost.
a-piece-goes-as-many-squares-as-the-dice-show = O piesă înaintează atâtea căsuțe câte arată zarurile.
