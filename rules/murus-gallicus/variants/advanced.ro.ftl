name = Murus Gallicus avansat
about = A treia piatră face o catapultă, care aruncă peste orice. Ca să câștigi, piatra ajunsă pe rândul de bază advers trebuie să reziste o mutare.

catapult = catapultă
attack = atacă cu o piatră
attack-with-both = atacă cu ambele pietre

seat-gave-up-a-stone-on-cell-to-take-one-from-the-catapult-on-cell =
    { $seat1 }: o piatră de la { $cell1 } a fost sacrificată pentru una din catapulta de la { $cell2 }.
seat-gave-up-the-tower-on-cell-to-take-two-stones-from-the-catapult-on-cell =
    { $seat1 }: turnul de la { $cell1 } a fost sacrificat pentru două pietre din catapulta de la { $cell2 }.
seat-threw-a-stone-from-cell-to-cell = { $seat1 }: o piatră a fost aruncată de la { $cell1 } la { $cell2 }.
it-knocked-a-stone-off-the-piece-there = A doborât o piatră din piesa de acolo ({ $piece1 }).
