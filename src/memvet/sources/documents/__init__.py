"""The words of Word, PDF, Excel, CSV and HTML files. Each library is loaded only for a file of its kind."""
