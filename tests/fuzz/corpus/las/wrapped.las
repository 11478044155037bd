~V
VERS. 1.2 :
WRAP. YES :
~C
TIME.S :
a. :
b. :
c. :
~O
words
~A
1
2 3
4
2
5 6 7
