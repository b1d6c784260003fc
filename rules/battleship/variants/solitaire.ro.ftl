name = Bătălia navală: solitar
about = Scufundă o flotă ascunsă din cât mai puține focuri.

shots = Focuri
hide = ascunzătoare
hide-help = Orice așezare a flotei este la fel de probabilă sau toate navele stau pe margine.
uniform = oriunde
edges = pe margini
fire-at-the-sea = Alege unde tragi.
