data: {train: "C:\Überblick.txt"}
