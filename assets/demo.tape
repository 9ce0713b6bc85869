Source window.tape

# Pick the first queen.
Sleep 800ms
Right@450ms 2
Left@450ms 2
Sleep 400ms
Enter
Sleep 1s

# Aligned, look-ahead waits while backtracking wanders.
Type "m"
Right@900ms 3
Sleep 1s
Right@250ms 14
Sleep 1.2s

# Ask why.
Tab
Type "i"
Sleep 2.5s
Type "i"

# Play on with the trees showing, to the verdict.
Type "v"
Up 4
Space
Sleep 9s
Type "V"
Sleep 4s
