name = Patru în linie, în trei
about = Trei jucători mută pe rând pe aceeași tablă, iar primul care face o linie este singurul câștigător.

green = Verde
