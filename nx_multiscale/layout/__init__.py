"""Where everything goes in a picture of a result, and in what colour. Matplotlib and Plotly both draw from these."""
