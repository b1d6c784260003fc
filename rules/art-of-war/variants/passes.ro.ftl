name = Arta războiului: trecători
about = Trusa pe un câmp tăiat în două de munți, cu două trecători între cele două jumătăți.
