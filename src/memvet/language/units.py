"""The names of units, each with the base unit that it is compared in and how many of those it makes."""

from decimal import Decimal

_TABLE = [
    ("second", "0.001", "ms,millisecond,milliseconds,毫秒"),
    ("second", "1", "s,sec,secs,second,seconds,秒,秒钟"),
    ("second", "60", "min,mins,minute,minutes,分钟"),
    ("second", "3600", "h,hr,hrs,hour,hours,小时,钟头"),
    ("day", "1", "day,days,calendar day,calendar days,天,日,自然日"),
    ("day", "7", "week,weeks,周,星期,礼拜"),
    ("day", "14", "fortnight"),
    ("workday", "1", "business day,business days,working day,working days,workdays,工作日"),
    ("month", "1", "month,months,月"),
    ("month", "3", "quarter,quarters,季度"),
    ("month", "12", "year,years,yr,yrs,年"),
    ("percent", "1", "%,percent,per cent,百分之"),
    ("percent", "10", "成"),
    ("dollar", "1", "$,usd,dollar,dollars,bucks,美元,美金"),
    ("euro", "1", "€,eur,euro,euros,欧元"),
    ("pound", "1", "£,gbp,pound,pounds,英镑"),
    ("yuan", "1", "¥,cny,rmb,yuan,元,块,块钱,人民币"),
    ("byte", "1", "byte,bytes,字节"),
    ("byte", "1024", "kb,kib,kilobytes"),
    ("byte", "1048576", "mb,mib,megabytes,兆"),
    ("byte", "1073741824", "gb,gib,gigabytes"),
    ("byte", "1099511627776", "tb,tib,terabytes"),
    ("metre", "0.01", "cm,厘米"),
    ("metre", "1", "metre,metres,meter,meters,米"),
    ("metre", "1000", "km,kilometre,kilometres,kilometer,kilometers,公里,千米"),
    ("mile", "1", "mile,miles,英里"),
    ("gram", "0.001", "mg,毫克"),
    ("gram", "1", "gram,grams,克"),
    ("gram", "500", "斤"),
    ("gram", "1000", "kg,kilo,kilos,kilogram,kilograms,公斤,千克"),
    ("pixel", "1", "px,pixel,pixels,像素"),
    ("", "1", "time,times,years old,year-old,岁"),
]
UNITS = {name: (unit, Decimal(factor)) for unit, factor, names in _TABLE for name in names.split(",")}

# The measure words that make a Chinese numeral a count.
CLASSIFIERS = "个位名人次遍条件台份张本只辆杯页行层楼号级折倍套家间轮篇项门节口片粒颗趟期版度室厅场封"
