~V
VERS. 2.0 : v
WRAP. NO : w
~W
NULL. -999.25 : n
~C
# c
DEPT.M : 1
a .G/CC 1 2 : 2
b. : 3
~A
1.0 2.5 -999.25
1.5 3 4e1
