name = Arta războiului: original
about = Ca în programul original: Albastrul primește toate căsuțele disputate, ceea ce îl avantajează mult.
