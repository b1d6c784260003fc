name = Protejează planeta: echilibrat
about = Pădurea îndură mult mai multe, așa că băștinașii au șanse egale în fața unui braconier care joacă la victorie.
