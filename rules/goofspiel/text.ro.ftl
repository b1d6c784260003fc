name = Goofspiel
about = Se întoarce un premiu, iar cei doi jucători oferă deodată câte o carte pentru el. Îl ia oferta mai mare și câștigă cine strânge mai multe puncte.
credit = După jocul lui Merrill Flood.
cards = cărți

spades = Pică
hearts = Cupă
points = Puncte

prizes = premii
prize = premiu
hand = mână
table = masă
won = premii luate
spent = cărți ieșite

bid = oferă

more-points = mai multe puncte
equal-points = egalitate de puncte

bid-a-card-for-card = Oferă o carte pentru { $card1 }.
the-prize-is-card = Premiul este { $card1 }.
seat-bid-card = { $seat1 } a oferit { $card1 }.
seat-took-card = { $seat1 } a luat { $card1 }.
the-bids-are-equal-so-nobody-takes-card = Ofertele sunt egale, așa că nimeni nu ia { $card1 }.
