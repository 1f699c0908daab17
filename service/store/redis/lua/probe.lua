#!lua
-- With no flags, Redis refuses this script whenever it would refuse a write.
return 1
