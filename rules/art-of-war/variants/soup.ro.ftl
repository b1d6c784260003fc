name = Arta războiului: haos
about = Fără baze și fără plutoane: câmpul se umple la întâmplare, iar la ultima generație câștigă armata mai mare.

max-generations-help = După atâtea generații, câștigă armata mai mare.
