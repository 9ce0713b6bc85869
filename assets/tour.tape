Source window.tape

Sleep 500ms
Screenshot picker.png
Sleep 500ms
Enter
Type "d"
Right 12
Sleep 500ms
Screenshot aligned.png
Sleep 500ms
Tab
Type "i"
Sleep 500ms
Screenshot inspector.png
Sleep 500ms
Type "ig"
Right 2
Type@20ms "................vvv"
Sleep 500ms
Screenshot arcs.png
Sleep 500ms
Type "GVVzz"
Sleep 500ms
Screenshot tree.png
Sleep 500ms
