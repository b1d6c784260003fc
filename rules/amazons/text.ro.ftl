name = Jocul amazoanelor
about = Mută o amazoană ca pe o regină, apoi trage cu ea o săgeată. Câștigă ultimul jucător care mai poate muta.
credit = De Walter Zamkauskas.
territory = teritoriu

white = Alb
black = Negru
amazon = amazoană
arrow = săgeată
walk = mută
shoot = trage

no-amazon-can-move = nicio amazoană nu se mai poate mișca

move-an-amazon = Mută o amazoană.
shoot-an-arrow = Trage o săgeată.
seat-shot-an-arrow-at-cell = { $seat1 } a tras o săgeată la { $cell1 }.
an-arrow-flies-in-a-straight-line-from-the-amazon-that-has-moved-over-empty-squares = Săgeata pleacă de la amazoana mutată și zboară în linie dreaptă, peste căsuțe libere.
an-amazon-moves-in-a-straight-line-over-empty-squares = O amazoană se mută în linie dreaptă, peste căsuțe libere.
