# The past tense suits a side whose name is plural too.

moved = { $seat } moved the { $piece } from { $from } to { $to }.
placed = { $seat } placed { $a-piece } on { $cell }.
chose = { $seat } chose “{ $action }”.
chose-with = { $seat } chose “{ $action }” ({ $parameter }).
chose-on = { $seat } chose “{ $action }” on { $cell }.
chose-between = { $seat } chose “{ $action }”, from { $from } to { $to }.
chose-on-with = { $seat } chose “{ $action }” ({ $parameter }) on { $cell }.
chose-between-with = { $seat } chose “{ $action }” ({ $parameter }), from { $from } to { $to }.
secret = { $seat } made a secret move.
timeout = { $seat } ran out of time.
agreement = { $seat } offered a draw, and it was accepted.
resignation = { $seat } resigned.

dice = The dice showed { $faces }.
went = The { $piece } on { $from } went to { $to }.
lost = { $seat } lost the { $piece } on { $cell }.
lost-few = { $seat } lost { $count } pieces: { $cells }.
lost-many = { $seat } lost { $count } pieces.
gone = The { $piece } on { $cell } is gone.
gone-few = { $count } pieces are gone: { $cells }.
gone-many = { $count } pieces are gone.
gained = { $seat } gained { $a-piece } on { $cell }.
gained-few = { $seat } gained { $count } pieces: { $cells }.
gained-many = { $seat } gained { $count } pieces.
came = There is now { $a-piece } on { $cell }.
came-few = { $count } pieces appeared: { $cells }.
came-many = { $count } pieces appeared.
took-over = { $seat } took over the { $piece } on { $cell }.
took-over-few = { $seat } took over { $count } pieces: { $cells }.
took-over-many = { $seat } took over { $count } pieces.
became = The { $piece } on { $cell } became { $a-other }.
few-changed = { $count } pieces changed: { $cells }.
many-changed = { $count } pieces changed.
rose = The { $attribute } of the { $piece } on { $cell } rose from { $was } to { $now }.
fell = The { $attribute } of the { $piece } on { $cell } fell from { $was } to { $now }.
stacked = The stack on { $cell } is now { $count } high, with the { $piece } of { $seat } on top.
stacked-neutral = The stack on { $cell } is now { $count } high.
piled = The number of pieces on { $cell } went from { $was } to { $now }.

sealed = { $seat } chose in secret.
out = { $seat } went out of the game.
cards-came = { $cards } went to “{ $zone }”.
cards-came-to = { $cards } went to “{ $zone }” of { $seat }.
cards-counted = { $count ->
    [one] A card
   *[other] { $count } cards
} went to “{ $zone }”.
cards-counted-to = { $count ->
    [one] A card
   *[other] { $count } cards
} went to “{ $zone }” of { $seat }.
cards-seen = Seen in “{ $zone }”: { $cards }.
cards-seen-of = Seen in “{ $zone }” of { $seat }: { $cards }.
