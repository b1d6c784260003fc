name = Arta războiului: hexagon
about = Trusa pe un hexagon, unde fiecare căsuță are șase vecine.
