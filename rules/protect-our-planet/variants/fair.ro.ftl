name = Protejează planeta: egal
about = Braconieri firavi, o pădure mai rezistentă și un sezon mai scurt. Taberele au șanse egale, fie că jucătorii sunt de nivel mediu sau puternici.
