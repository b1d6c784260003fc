name = Încăierare: pe echipe
about = Patru cete în două echipe. Coechipierii își adună punctele și văd fiecare ce vede celălalt.

dawn = Zori
dusk = Amurg
