name = Yavalath în trei
about = Cu patru în linie câștigi. Cine face trei iese din joc, iar tu trebuie să blochezi victoria jucătorului următor.

red = Roșu

the-last-player-left = ultimul jucător rămas
