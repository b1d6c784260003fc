name = Murus Gallicus avansat
about = A treia piatră face o catapultă, care aruncă peste orice. Ca să câștigi, piatra ajunsă pe rândul de bază advers trebuie să reziste o mutare.

catapult = catapultă
attack = atacă cu o piatră
attack-with-both = atacă cu ambele pietre
