# No verb or article agrees with a side or a piece, whose number and gender are not known.

pieces =
    { $count ->
        [few] { $count } piese
       *[other] { $count } de piese
    }

moved = { $seat }: { $piece } de la { $from } la { $to }.
placed = { $seat }: { $piece } la { $cell }.
chose = { $seat }: „{ $action }”.
chose-with = { $seat }: „{ $action }” ({ $parameter }).
chose-on = { $seat }: „{ $action }” la { $cell }.
chose-between = { $seat }: „{ $action }”, de la { $from } la { $to }.
chose-on-with = { $seat }: „{ $action }” ({ $parameter }) la { $cell }.
chose-between-with = { $seat }: „{ $action }” ({ $parameter }), de la { $from } la { $to }.
secret = { $seat }: o mutare secretă.
timeout = { $seat }: timpul a expirat.
agreement = { $seat }: remiza propusă a fost acceptată.
resignation = { $seat }: cedare.

dice = Zarurile au arătat { $faces }.
went = Piesa de la { $from } ({ $piece }) a trecut la { $to }.
lost = Piesă pierdută de { $seat }: { $piece } la { $cell }.
lost-few = { pieces } pierdute de { $seat }: { $cells }.
lost-many = { pieces } pierdute de { $seat }.
gone = Piesa de la { $cell } ({ $piece }) a dispărut.
gone-few = Au dispărut { pieces }: { $cells }.
gone-many = Au dispărut { pieces }.
gained = Piesă nouă pentru { $seat }: { $piece } la { $cell }.
gained-few = { pieces } noi pentru { $seat }: { $cells }.
gained-many = { pieces } noi pentru { $seat }.
came = A apărut o piesă: { $piece } la { $cell }.
came-few = Au apărut { pieces }: { $cells }.
came-many = Au apărut { pieces }.
took-over = Piesă preluată de { $seat }: { $piece } la { $cell }.
took-over-few = { pieces } preluate de { $seat }: { $cells }.
took-over-many = { pieces } preluate de { $seat }.
became = Piesa de la { $cell } a devenit { $other }.
few-changed = S-au schimbat { pieces }: { $cells }.
many-changed = S-au schimbat { pieces }.
rose = Piesa de la { $cell } ({ $piece }): { $attribute } a crescut de la { $was } la { $now }.
fell = Piesa de la { $cell } ({ $piece }): { $attribute } a scăzut de la { $was } la { $now }.
stacked = Teancul de la { $cell } are acum înălțimea { $count }, iar deasupra stă { $piece } ({ $seat }).
stacked-neutral = Teancul de la { $cell } are acum înălțimea { $count }.
piled = Numărul pieselor de la { $cell } a trecut de la { $was } la { $now }.

sealed = { $seat }: alegere secretă.
out = { $seat }: ieșire din joc.
cards-came = În „{ $zone }”: { $cards }.
cards-came-to = { $seat }, în „{ $zone }”: { $cards }.
cards-counted = În „{ $zone }”: încă { $count ->
    [one] o carte
    [few] { $count } cărți
   *[other] { $count } de cărți
}.
cards-counted-to = { $seat }, în „{ $zone }”: încă { $count ->
    [one] o carte
    [few] { $count } cărți
   *[other] { $count } de cărți
}.
cards-seen = S-a văzut în „{ $zone }”: { $cards }.
cards-seen-of = S-a văzut la { $seat }, în „{ $zone }”: { $cards }.
