package analysis

// Version is netep's version. The release script reads it from this line.
const Version = "0.1.0"
